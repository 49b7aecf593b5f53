// node pyodide.mjs KIT CHECKOUT CODE: runs the code under Pyodide, with the checkout on its path.

import { pathToFileURL } from "node:url";

const [kit, checkout, code] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${kit}/package/pyodide.mjs`));
const python = await loadPyodide();
python.mountNodeFS("/checkout", checkout);
python.mountNodeFS("/libraries", `${kit}/libraries`);
python.runPython("import sys; sys.path += ['/checkout', '/libraries']; sys.dont_write_bytecode = True");
try {
  python.runPython(code);
} catch (error) {
  console.error(error.message); // or Node would print all of Pyodide with it
  process.exitCode = 1;
}
