import { expect, test } from 'vitest';

import { typedPath } from '../../../../renderer/state/documents/paths';

test.each([
  ['a.bt', '/work', 'a.bt'],
  ['bots/a.bt', '/work/bots/', 'a.bt'],
  ['..', '/work/..', ''],
  ['..\\bots\\', '/work/../bots/', ''],
  [' /home/ana/a b.bt ', '/home/ana/', 'a b.bt'],
  ['"C:\\bots\\a.bt"', 'C:\\bots\\', 'a.bt'],
])('%s, typed in /work, is in %s', (typed, folder, name) => {
  expect(typedPath(typed, '/work')).toEqual({ folder, name });
});
