import os
import subprocess
import sys

import pytest

SCRIPT = """
import os
from shithead.reports import blocks, charts
assert charts.to_svg(blocks.Histogram("", "", "", (1,), (1,))).svg
import matplotlib
print(os.environ["MPLBACKEND"], matplotlib.get_backend(auto_select=False))
"""


@pytest.mark.parametrize(
    ("named", "chosen"), [("absent", "None"), ("module://absent", "module://absent"), ("pdf", "pdf")]
)
def test_charts_need_no_backend_and_leave_the_users_choice(named, chosen):
    environment = os.environ | {"MPLBACKEND": named}
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], env=environment, text=True)
    assert printed.split() == [named, chosen]
