// The package's entry point. Each export takes its type from api.d.ts.
export { InputError } from '#core/errors';

export { evaluate, evolve } from './playing';
export { exportTree, format, importTree, load, parse, simplify } from './trees';
