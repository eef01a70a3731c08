/** The length of `outflank.wasm`. The build writes the module that has it. */
export const MODULE_BYTES: number;
