import { ipcRenderer } from 'electron';

// The page's only link to main is this one port, which it hands on to the script's worker.
ipcRenderer.once('port', ({ ports }) => window.postMessage(null, location.origin, ports));
