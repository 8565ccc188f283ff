// Spaces and `= ! , ( )` are left to selectors. A leading underscore is out, and `__proto__` with it.
const KEY = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}._/-]{0,127}$/u;
const VALUE = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}._/:@+-]{0,127}$/u;

export const isLabelKey = (text: string): boolean => KEY.test(text);
export const isLabelValue = (text: string): boolean => VALUE.test(text);
