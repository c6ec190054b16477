import { codeOf, InputError, messageOf } from '#core/errors';

const NOT_ALLOWED = 'permission is denied';

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: NOT_ALLOWED,
  EPERM: NOT_ALLOWED,
  EBUSY: 'another program is using it',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would be larger than the system allows',
  EISDIR: 'it is a folder',
  ELOOP: 'its links go round in a circle',
  ENAMETOOLONG: 'its name is too long',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'its path treats a file as a folder',
  EROFS: 'the disk is read-only',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it again with the UTF-8 encoding',
  ERR_INVALID_ARG_VALUE: 'its name holds a character that no file name can',
};

/** Runs `action`, turning what the file system throws into a sentence about the file `name`. */
export function explained<T>(verb: 'read' | 'write', name: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const code = codeOf(error) ?? '';
    const missing = verb === 'read' ? 'it does not exist' : 'its folder does not exist';
    const cause = code === 'ENOENT' ? missing : (CAUSES[code] ?? messageOf(error));
    throw new InputError(`Cannot ${verb} ${name}: ${cause}.`, { cause: error });
  }
}
