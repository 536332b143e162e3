import { contextBridge, ipcRenderer } from 'electron';
import { EVENT_CHANNEL, REQUEST_CHANNEL } from '#shared/channels';
import type { Bridge, Event } from '#shared/contract';

const bridge: Bridge = {
  request: (name, input) => ipcRenderer.invoke(REQUEST_CHANNEL, name, input),
  onEvents: (listener) => void ipcRenderer.on(EVENT_CHANNEL, (_event, events: Event[]) => listener(events)),
};

contextBridge.exposeInMainWorld('trefoil', bridge);
