"""What does a house rule change?"""

from .impact import Impact as Impact
