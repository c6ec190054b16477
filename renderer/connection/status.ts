import { useStore } from 'zustand';
import { createStore } from 'zustand/vanilla';

/** `lost` mends itself when the service returns. `refused` needs the address that it printed. */
export type ConnectionStatus = 'connecting' | 'connected' | 'lost' | 'refused';

export const connectionStatus = createStore<ConnectionStatus>(() => 'connecting');

export function useConnectionStatus(): ConnectionStatus {
  return useStore(connectionStatus);
}
