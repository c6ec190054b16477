import { fileURLToPath } from 'node:url';

/** The examples that come with the package. The build's chunks are flat, so this holds for any of them. */
export const EXAMPLES = fileURLToPath(new URL('../../examples', import.meta.url));
