import { create } from 'zustand';

export const MODES = [
  { mode: 'paired', label: 'Same seeds', hint: 'Each tree plays the scenario by itself' },
  { mode: 'roundRobin', label: 'Round robin', hint: 'Each tree plays against each other' },
] as const;

export const useMode = create<(typeof MODES)[number]['mode']>(() => 'paired');
