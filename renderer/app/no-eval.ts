import { z } from 'zod';

// Otherwise zod tries `eval` as soon as a schema is made, which the Content-Security-Policy reports.
z.config({ jitless: true });
