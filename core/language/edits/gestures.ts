import type { TreeDocument } from '../checking/document';
import * as xmlChoices from '../xml/edits/choices';
import * as xmlPorts from '../xml/edits/ports';
import * as xmlReshape from '../xml/edits/reshape';
import * as xmlSlots from '../xml/edits/slots';
import * as xmlTrees from '../xml/edits/trees';
import * as captions from './captions';
import * as choices from './choices';
import * as clipboard from './clipboard';
import * as declarations from './declarations';
import * as inspection from './inspection';
import * as moves from './moves';
import * as portValues from './port-values';
import * as reshape from './reshape';
import * as slots from './slots';
import * as stacks from './stacks';
import * as typed from './typed-values';

/* What the graph and the inspector can do to a document, whether its text is our language or XML. */

type Gesture<Given extends unknown[], Result> = (document: TreeDocument, ...given: Given) => Result;

function either<Given extends unknown[], Result>(
  ours: Gesture<Given, Result>,
  xml: NoInfer<Gesture<Given, Result>>,
): Gesture<Given, Result> {
  return (document, ...given) => (document.xml ? xml : ours)(document, ...given);
}

export const choicesIn = either(choices.choicesIn, xmlChoices.choicesIn);
export const choicesFor = either(typed.choicesFor, xmlChoices.choicesFor);
export const typedValues = either(typed.typedValues, xmlChoices.typedValues);
export const offersFor = either(portValues.offersFor, xmlChoices.offersFor);

export const putChoice = either(declarations.putChoice, xmlSlots.putChoice);
export const clear = either(slots.clear, xmlSlots.clear);
export const cut = either(slots.clear, xmlSlots.cut);
export const remove = either(slots.remove, xmlSlots.remove);
export const swap = either(moves.swap, xmlSlots.swap);
export const move = either(moves.move, xmlSlots.move);
export const copyTo = either(moves.copyTo, xmlSlots.copyTo);
export const duplicate = either(moves.duplicate, xmlSlots.duplicate);
export const clip = either(clipboard.clip, xmlSlots.clip);
export const paste = either(clipboard.paste, xmlSlots.paste);

export const wrap = either(reshape.wrap, xmlReshape.wrap);
export const unwrap = either(reshape.unwrap, xmlReshape.unwrap);
export const hoist = either(reshape.hoist, xmlReshape.hoist);
export const changeKind = either(reshape.changeKind, xmlReshape.changeKind);
export const swapDecorators = either(stacks.swapDecorators, xmlReshape.swapDecorators);
export const giveDecorator = either(stacks.giveDecorator, xmlReshape.giveDecorator);

export const fieldText = either(inspection.fieldText, xmlPorts.fieldText);
export const setField = either(inspection.setField, xmlPorts.setField);
export const openRemappings = either(inspection.openRemappings, xmlPorts.openRemappings);
export const attach = either(inspection.attach, xmlPorts.attach);
export const detach = either(inspection.detach, xmlPorts.detach);
export const setName = either(captions.setName, xmlPorts.setName);
export const noteLinesOf = either(captions.noteLinesOf, xmlPorts.noteLinesOf);
export const setNote = either(captions.setNote, xmlPorts.setNote);

export const addTree = either(slots.addTree, xmlTrees.addTree);
export const extract = either(declarations.extract, xmlTrees.extract);
export const inline = either(declarations.inline, xmlTrees.inline);
