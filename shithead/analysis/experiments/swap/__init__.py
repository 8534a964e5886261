"""Which cards go face up?"""

from .one_deal import Swap as Swap
from .swap_chart import LearnChart as LearnChart
