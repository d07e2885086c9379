// Starts Pyodide under Node for bytecode.py. The working folder has pyodide/ and packages/.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

try {
  const { loadPyodide } = await import(pathToFileURL("pyodide/pyodide.mjs"));
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  pyodide.mountNodeFS("/build", resolve("."));
  pyodide.runPython(`
    import sys
    sys.path.append("/build/packages")
    from pyramid_widget.site.builder.bytecode import write_bytecode
    write_bytecode("/build/packages", "/build/bytecode.zip")
  `);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
