"""What should I play here?"""

from .advise import Advise as Advise
