"""What is the best strategy for these rules?"""

from .tune import Tune as Tune
