// A worker has no document, frames or WebRTC, and leaves this page free to be closed while the script is busy.
const worker = new Worker(new URL('./script.worker.ts', import.meta.url), { type: 'module' });
addEventListener('message', ({ ports }) => worker.postMessage(null, [...ports]), { once: true });

export {};
