import { InputError } from '../../errors';
import { LIMITS } from '../../limits';
import { positionAt, type Problems, type SourceFile } from '../syntax/diagnostics';
import { type DeclarationForm, type FileForms, sortForms } from '../syntax/forms';
import { type Atom, readSyntax } from '../syntax/syntax';

/**
 * Fetches the file that `(use "path")` names in the file `from`, or throws an `InputError`. It must
 * give one file the same name however it is reached.
 */
export type UsedFileReader = (path: string, from: string) => SourceFile;

/** Declarations by their names in lower case. */
export type Scope = ReadonlyMap<string, DeclarationForm>;

const DEEPEST_USE = LIMITS.depth;

interface Module {
  readonly scope: Scope;
  /** Every file that it uses, directly or not. */
  readonly beneath: ReadonlySet<string>;
}

/** Gathers the declarations of a file and of all that it uses. A user's override those it uses. */
export function gatherScope(
  root: FileForms,
  worldOf: (forms: FileForms) => string,
  readUsed: UsedFileReader,
  problems: Problems,
): Scope {
  const modules = new Map<string, Module>();
  const inProgress = new Set<string>();

  const overrides = (a: DeclarationForm, b: DeclarationForm): boolean =>
    modules.get(a.source.file)?.beneath.has(b.source.file) ?? false;

  function load(user: FileForms, path: Atom): [file: string, module: Module] {
    const source = readUsed(path.text, user.source.file);
    const loaded = modules.get(source.file);
    if (loaded) return [source.file, loaded];
    if (inProgress.has(source.file)) {
      throw new InputError(`"${path.text}" uses this file in turn, which makes a circle.`);
    }
    if (inProgress.size >= DEEPEST_USE) {
      throw new InputError(`Files use each other more deeply than the limit of ${DEEPEST_USE}.`);
    }
    const forms = sortForms(source, readSyntax(source, problems), problems);
    if (worldOf(forms) !== worldOf(root)) {
      throw new InputError(
        `"${path.text}" is for the world ${worldOf(forms)}, and this file is for ${worldOf(root)}.`,
      );
    }
    return [source.file, gather(forms)];
  }

  function gather(forms: FileForms): Module {
    inProgress.add(forms.source.file);
    const own = ownDeclarations(forms, problems);
    const scope = new Map<string, DeclarationForm>();
    const beneath = new Set<string>();
    for (const path of forms.uses) {
      try {
        const [file, used] = load(forms, path);
        if (beneath.has(file)) continue;
        for (const name of [file, ...used.beneath]) beneath.add(name);
        for (const [key, declaration] of used.scope) {
          const rival = scope.get(key);
          if (!rival || overrides(declaration, rival)) scope.set(key, declaration);
          else if (rival !== declaration && !overrides(rival, declaration) && !own.has(key)) {
            const clash = `${declaration.name} is declared in both ${rival.source.file} and ${declaration.source.file}.`;
            problems.error(forms.source, path, `${clash} Declare it in this file to settle which.`);
          }
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        problems.error(forms.source, path, error.message);
      }
    }
    for (const [key, declaration] of own) scope.set(key, declaration);
    inProgress.delete(forms.source.file);
    const module = { scope, beneath };
    modules.set(forms.source.file, module);
    return module;
  }

  return gather(root).scope;
}

function ownDeclarations({ source, declarations }: FileForms, problems: Problems): Scope {
  const own = new Map<string, DeclarationForm>();
  for (const declaration of declarations) {
    const key = declaration.name.toLowerCase();
    const earlier = own.get(key);
    if (!earlier) own.set(key, declaration);
    else if (!problems.isFull('error')) {
      const { line } = positionAt(source.text, earlier.span.start);
      const message = `${declaration.name} is already declared, on line ${line}.`;
      problems.error(source, declaration.nameSpan, message);
    }
  }
  return own;
}
