import { controlMeanings } from '../minds/control';
import type { Survivor } from './survivor';

export const CONTROL_MEANINGS = controlMeanings<Survivor>();
