import { create, useStore } from 'zustand';
import { createStore } from 'zustand/vanilla';

/** `lost` mends itself when the service returns. `refused` needs the address that it printed. */
type ConnectionStatus = 'connecting' | 'connected' | 'lost' | 'refused';

/** A call failed because the service could not be reached, and for no fault of its own. */
export class ConnectionError extends Error {
  override readonly name = 'ConnectionError';
}

export const connectionStatus = createStore<ConnectionStatus>(() => 'connecting');

export function useConnectionStatus(): ConnectionStatus {
  return useStore(connectionStatus);
}

interface Host {
  /** Whether the window is native, with the menus and dialogs of its system. */
  readonly desktop: boolean;
  readonly archivePath: string;
  readonly workers: number;
}

/** What the service said of itself when the window started. */
export const useHost = create<Host>(() => ({ desktop: false, archivePath: '', workers: 1 }));
