import { InputError } from '../../../errors';
import { runnable } from '../../../language/checking/document';
import { parseDocument } from '../../../language/checking/parse';
import type { UsedFileReader } from '../../../language/checking/scope';
import { printProgram } from '../../../language/program/print';
import { type Program, withoutUnusedDeclarations } from '../../../language/program/program';
import type { SourceFile } from '../../../language/syntax/diagnostics';
import { baseName, listed, shortened, withoutBt } from '../../../wording';
import { LONGEST_PLAYER_NAME } from '../../world';
import type { Opponent } from './schema';
// The resolved texts of examples/arena/, which `npx vitest run stock-bots -u` writes.
import STOCK_BOTS from './stock-bots.json' with { type: 'json' };
import { ARENA_VOCABULARY } from '../vocabulary';

export const STOCK_BOT_NAMES = Object.keys(STOCK_BOTS);

/** One of the bots that come with Espalier, by its name in any letter case. */
export function stockBot(name: string): Opponent | undefined {
  const found = Object.entries(STOCK_BOTS).find(
    ([each]) => each.toLowerCase() === name.toLowerCase(),
  );
  return found && { name: found[0], tree: `${found[1].join('\n')}\n` };
}

function readProgram(source: SourceFile, readUsed?: UsedFileReader): Program {
  const program = runnable(parseDocument(source, [ARENA_VOCABULARY], readUsed));
  if (program.vocabulary === ARENA_VOCABULARY) return program;
  throw new InputError(`${source.file} is for the world ${program.vocabulary.world}, not arena.`);
}

export function programOf({ name, tree }: Opponent): Program {
  return readProgram({ file: name, text: tree });
}

export function opponentOf(name: string, program: Program): Opponent {
  return { name, tree: printProgram(withoutUnusedDeclarations(program)) };
}

/** What a scenario file means by a stock bot's name, or by the path of a tree file beside it. */
export function opponentNamed(written: string, from: string, readUsed?: UsedFileReader): Opponent {
  const stock = stockBot(written.trim());
  if (stock) return stock;
  if (!/[./\\]/.test(written)) {
    const names = listed(STOCK_BOT_NAMES, 'or');
    throw new InputError(
      `There is no bot called "${shortened(written)}". Choose ${names}, or give a file.`,
    );
  }
  if (!readUsed) throw new InputError(`The file "${shortened(written)}" cannot be read from here.`);
  const name = withoutBt(baseName(written));
  return opponentOf(
    shortened(name || written, LONGEST_PLAYER_NAME),
    readProgram(readUsed(written, from), readUsed),
  );
}
