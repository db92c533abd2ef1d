import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from './contract.ts';

// The main process checks each call's name and arguments, so the bridge only carries them.
const bridge: Bridge = {
  call: (name, args) => ipcRenderer.invoke('lodestone:call', name, args),
  on: (name, listener) => void ipcRenderer.on(`lodestone:${name}`, (_event, payload) => listener(payload as never)),
  pathOf: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('lodestone', bridge);
