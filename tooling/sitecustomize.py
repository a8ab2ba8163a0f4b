"""Makes Python take the compiled modules beside this file instead of their source.

It is copied into each build. Python runs it at the start of any process with that on its path.
"""

import sys
from importlib.machinery import PathFinder
from pathlib import Path


class CompiledFirst:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name.startswith("onus_solo."):
            folder = Path(__file__).parent.joinpath(*name.split(".")[:-1])
            found = PathFinder.find_spec(name, [str(folder)])
            # A folder has no loader. Packages stay the source's, with their data files.
            if found and found.loader:
                return found
        return None


sys.meta_path.insert(0, CompiledFirst)
