import { parentPort } from 'node:worker_threads';
import { Runtime } from '../../renderer/scripts/runtime';

const runtime = new Runtime((message) => parentPort.postMessage(message));
process.on('uncaughtException', (error) => runtime.fail(error));
parentPort.on('message', (message) => runtime.receive(message));
