import { InputError } from '../../errors';
import { runnable } from '../../language/checking/document';
import { parseDocument } from '../../language/checking/parse';
import type { Program } from '../../language/program/program';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import type { Person } from '../world';
import type { Actor } from './evaluator';

interface Decider<Me> {
  decide(me: Me): void;
}

/**
 * Fills a seat with a person's inputs. Each is a tiny tree, compiled as any other is, so a person
 * has exactly the actions that a tree has.
 */
export class PersonController<Me extends Actor> {
  private readonly compiled = new Map<string, Decider<Me>>();

  constructor(
    private readonly inputs: Person['inputs'],
    private readonly vocabulary: Vocabulary,
    private readonly controllersOf: (program: Program) => readonly Decider<Me>[],
  ) {}

  reset(): void {}

  decide(me: Me): void {
    const { turn } = me.episode;
    this.understand(this.inputs[turn - 1] ?? '', turn).decide(me);
  }

  /** Refuses an input that is no tree, before the turn that it is for has begun. */
  understand(input: string, turn: number): Decider<Me> {
    let controller = this.compiled.get(input);
    if (controller) return controller;
    const source = { file: `the input of turn ${turn}`, text: input || 'Wait' };
    const controllers = this.controllersOf(runnable(parseDocument(source, [this.vocabulary])));
    if (controllers.length > 1)
      throw new InputError(`The input of turn ${turn} is more than one tree.`);
    this.compiled.set(input, (controller = controllers[0]!));
    return controller;
  }
}
