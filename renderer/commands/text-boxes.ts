export type TextAction = 'undo' | 'redo' | 'selectAll';

/** Monaco's own input is left out: it is not a text box, though in some browsers it is a textarea. */
const TEXT_BOX =
  'input:not([type=range], [type=checkbox], [type=radio], [type=file]), textarea:not(.inputarea)';

/** Whether keys pressed there type text. */
export function takesText(element: Element): boolean {
  return element.matches(`${TEXT_BOX}, .monaco-editor *`);
}

/** Ordinary text boxes keep their own undo. The tree's text and a scenario's form share theirs. */
export function keepsForItself(element: Element, action: TextAction | undefined): boolean {
  if (!action || !element.matches(TEXT_BOX)) return false;
  return action === 'selectAll' || !element.matches('[data-shared-undo]');
}

/** Has the browser do it, wherever the focus is. */
export function performNatively(action: TextAction): void {
  // oxlint-disable-next-line typescript/no-deprecated -- nothing else reaches a text box's history
  document.execCommand(action);
}
