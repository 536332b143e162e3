import { contextBridge, ipcRenderer } from 'electron';
import { EVENT_CHANNEL, REQUEST_CHANNEL } from '#shared/channels';
import type { Bridge, Event } from '#shared/contract';

// Main's state is asked for now, so that it has arrived by the time the page's code runs.
const early: Event[] = [];
const keep = (_event: unknown, events: Event[]): void => void early.push(...events);
ipcRenderer.on(EVENT_CHANNEL, keep);
void ipcRenderer.invoke(REQUEST_CHANNEL, 'app.sync', {});

const bridge: Bridge = {
  request: (name, input) => ipcRenderer.invoke(REQUEST_CHANNEL, name, input),
  onEvents(listener) {
    ipcRenderer.off(EVENT_CHANNEL, keep).on(EVENT_CHANNEL, (_event, events: Event[]) => listener(events));
    listener(early.splice(0));
  },
};

contextBridge.exposeInMainWorld('trefoil', bridge);
