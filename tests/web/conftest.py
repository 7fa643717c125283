from tests.net.conftest import net

__all__ = ["net"]
