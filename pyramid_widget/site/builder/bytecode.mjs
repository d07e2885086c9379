// Starts Pyodide under Node for bytecode.py. The working folder has pyodide/ and packages/.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** Python runs this as it starts, so that what Pyodide's own imports compile is noted too. */
const START_UP = `
import sys
sys.path.append("/build/packages")
from pyramid_widget.site.browser.precompiled import Precompiled
precompiled = Precompiled()
precompiled.install()
`;

function prepareDisk(disk, { sitePackages }) {
  disk.mkdir("/build");
  disk.mount(disk.filesystems.NODEFS, { root: resolve(".") }, "/build");
  disk.writeFile(`${sitePackages}/sitecustomize.py`, START_UP);
}

try {
  const { loadPyodide } = await import(pathToFileURL("pyodide/pyodide.mjs"));
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" }, fsInit: prepareDisk });
  pyodide.runPython(`
    import sys
    from pyramid_widget.site.builder.bytecode import write_bytecode
    write_bytecode("/build/packages", "/build/bytecode.zip", sys.modules.pop("sitecustomize").precompiled)
  `);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
