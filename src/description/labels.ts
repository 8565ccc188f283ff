import { z } from "zod";
import { isLabelKey, isLabelValue } from "./label-rule.js";
import { messages } from "./messages.js";

export const LabelKey = z.string().refine(isLabelKey, messages.labelKey.en);
export const LabelValue = z.string().refine(isLabelValue, messages.labelValue.en);
