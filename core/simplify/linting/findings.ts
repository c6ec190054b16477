import {
  type Diagnostic,
  Problems,
  type SourceFile,
  type Span,
} from '../../language/syntax/diagnostics';

export interface Finding extends Diagnostic {
  /** It is about a branch that can never run, which an editor fades. */
  readonly isDead: boolean;
}

/** Looking for the name that was meant takes time for each, and nobody reads more. */
export const MOST_REPORTED = 100;

/** Gathers the lints of one file. A `define` that is used twice has its faults told once. */
export class Findings {
  private readonly problems = new Problems();
  private readonly areDead = new Map<string, boolean>();

  constructor(readonly source: SourceFile) {}

  /** With no span, the fault is in a used file, and is that file's to report. */
  add(severity: 'warning' | 'hint', span: Span | undefined, message: string, isDead = false): void {
    if (!span || this.areDead.has(keyOf(span, message))) return;
    this.areDead.set(keyOf(span, message), isDead);
    this.problems[severity](this.source, span, message);
  }

  dead(span: Span, message: string): void {
    this.add('warning', span, message, true);
  }

  sorted(): Finding[] {
    return this.problems
      .sorted(this.source)
      .map((each) => ({ ...each, isDead: this.areDead.get(keyOf(each, each.message)) === true }));
  }
}

const keyOf = ({ start }: Span, message: string): string => `${start} ${message}`;
