// Compiles folders to bytecode with Pyodide's own Python, since no other's would load there.
// Usage: node compile_for_pyodide.mjs OPTIMIZE FOLDER...

import { loadPyodide } from "pyodide";

const [optimize, ...folders] = process.argv.slice(2);
// A traceback keeps its lines, but not the columns, which are a sixth of the download.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
const compile = pyodide.runPython(`
from compileall import compile_dir
from py_compile import PycInvalidationMode

lambda folder, optimize: compile_dir(
    folder, quiet=1, legacy=True, optimize=optimize, stripdir=folder,
    invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
)
`);
for (const [number, folder] of folders.entries()) {
  pyodide.mountNodeFS(`/folder${number}`, folder);
  if (!compile(`/folder${number}`, Number(optimize))) process.exit(1);
}
