/** The file name of a run's individual or, without a place, of its champion. */
export function archivedName(run: number, place?: { generation: number; slot: number }): string {
  return `run-${run}-${place ? `gen-${place.generation}-slot-${place.slot}` : 'champion'}.bt`;
}
