import { messageOf } from '#core/errors';

import { createProgram } from './program';

// A reader that has seen enough, as `head` does, closes the pipe. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await createProgram().parseAsync();
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
