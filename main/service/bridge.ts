/** The page posts this to its own window with a port, which the preload script passes on. */
export type PortRequest = 'espalier:connect';

/** The code with which `serve` closes a socket that came without this launch's token. */
export type RefusalCode = 4401;
