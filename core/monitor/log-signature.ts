/** What a log of `FileLogger2` starts with. It is apart from the reader, which most commands need not load. */
export const SIGNATURE = 'BTCPP4-FileLogger2';

export const isLog = (bytes: Uint8Array): boolean =>
  String.fromCodePoint(...bytes.subarray(0, SIGNATURE.length)) === SIGNATURE;
