import { parseDocument } from '../../../language/checking/parse';
import { errorsOf, type TreeDocument } from '../../../language/program/document';
import { walk } from '../../../language/program/node';
import { LEFT4SIM_VOCABULARY } from '../functions/vocabulary';

/** Reads a scenario's leaves as the lines of one file, so that they may refer to each other. */
export function parseLeaves(leaves: readonly string[]): TreeDocument {
  return parseDocument({ file: 'leaves', text: leaves.join('\n') }, [LEFT4SIM_VOCABULARY]);
}

/** Why evolution could not use these leaves, if there is a reason. */
export function faultInLeaves(leaves: readonly string[]): string | undefined {
  const document = parseLeaves(leaves);
  const [error] = errorsOf(document);
  if (error) return error.message;
  const onlyDefines = 'Give only define forms, such as "(define Spin LookLeft)".';
  let fault = document.trees.length > 0 ? onlyDefines : undefined;
  for (const declaration of document.declarations) {
    if (declaration.kind !== 'define') return onlyDefines;
    walk(declaration.body, (node) => {
      if (node.kind === 'hole') fault ??= `Fill the hole in ${declaration.name}.`;
    });
  }
  return fault;
}
