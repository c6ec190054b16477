import { ipcRenderer } from 'electron';

import type { PortRequest } from '#main/service/host';

const PORT_REQUEST: PortRequest = 'espalier:connect';

// A port cannot cross the context bridge, so the page posts one end of its channel to its own window.
window.addEventListener('message', ({ source, data, ports }) => {
  if (source === window && data === PORT_REQUEST) {
    ipcRenderer.postMessage(PORT_REQUEST, null, [...ports]);
  }
});
