import { InputError } from '../../errors';
import type { TreeDocument } from '../checking/document';
import { printDeclaration } from '../program/print';
import type { Param } from '../program/program';
import { declarationNamed, declare, setParam } from './declarations';
import type { Change } from './text-edit';

/**
 * Gives `param`s new values in one change. Those from used files are overridden here, in one block.
 * It refuses values that the document, as it now is, has no place for.
 */
export function setParams(
  document: TreeDocument,
  values: readonly Pick<Param, 'name' | 'value'>[],
): Change {
  const changed = values.flatMap(({ name, value }) => {
    const param = declarationNamed(document, name);
    if (param?.kind !== 'param') {
      throw new InputError(`${document.source.file} has no param called ${name}.`);
    }
    if (value < param.least || value > param.greatest) {
      throw new InputError(
        `${name} cannot be ${value}, outside its bounds of ${param.least} to ${param.greatest}.`,
      );
    }
    return value === param.value ? [] : [{ ...param, value }];
  });
  const own = changed.filter(({ source }) => source === document.source);
  const overrides = changed.filter((param) => !own.includes(param)).map(printDeclaration);
  return [
    ...own.flatMap(({ name, value }) => setParam(document, name, value)),
    ...(overrides.length > 0 ? [declare(document, overrides.join('\n'))] : []),
  ];
}
