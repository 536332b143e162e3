// Under Electron's Node, the suite's argument parser takes this to mean that the first argument is the script.
process.defaultApp = true;
