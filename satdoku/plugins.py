"""What every encoder and backend is written against, our own included. See docs/plugins.md."""

from typing import TYPE_CHECKING

from satdoku import contracts
from satdoku.contracts import *  # noqa: F403
from satdoku.lazy import export_lazily

if TYPE_CHECKING:
    from satdoku.api.check_encoder import check_encoder as check_encoder
else:
    export_lazily(__name__)
    __all__ = [*contracts.__all__, "check_encoder"]
