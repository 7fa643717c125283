from mustamaija_tui.ui.drawing.canvas import *  # noqa: F403
from mustamaija_tui.ui.drawing.cells import fitted, fitted_name, width_of  # noqa: F401
