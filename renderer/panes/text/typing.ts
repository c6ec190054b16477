interface Key {
  readonly key: string;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
  readonly altKey: boolean;
  readonly isComposing: boolean;
}

const MODIFIERS = new Set(['Shift', 'Control', 'Alt', 'AltGraph', 'Meta', 'CapsLock']);

/**
 * Divides edits into undo steps. A typed word is one step, and so is a run of deletions. An edit that
 * no such key made, such as a paste, a completion or a quick fix, is always a step of its own.
 */
export class Typing {
  private runs = 0;
  private run: 'writing' | 'deleting' | undefined;
  private awaited = false;

  pressed({ key, ctrlKey, metaKey, altKey, isComposing }: Key): void {
    if (MODIFIERS.has(key)) return;
    // Windows reports AltGr, which types characters, as Control with Alt.
    const isShortcut = metaKey || (ctrlKey && !altKey);
    const writes = isComposing || key.length === 1 || key === 'Dead' || key === 'Process';
    const deletes = key === 'Backspace' || key === 'Delete';
    if (isShortcut || !(writes || deletes)) return this.interrupt();
    const run = writes ? 'writing' : 'deleting';
    if (run !== this.run || (key === ' ' && !isComposing)) this.runs++;
    this.run = run;
    this.awaited = true;
  }

  interrupt(): void {
    this.run = undefined;
    this.awaited = false;
  }

  /** The history's merge key for the edit that has just been made. */
  takeMergeKey(): string | undefined {
    if (!this.awaited) this.interrupt();
    this.awaited = false;
    return this.run && `typing ${this.runs}`;
  }
}

/** There is one keyboard, whatever the number of tabs. */
export const typing = new Typing();
