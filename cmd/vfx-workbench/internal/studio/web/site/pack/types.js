// What the page and the worker say to each other. The Go side is package editor.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Rect */

/**
 * @typedef {Rect & {id: number, name: string, page: number, rotated: boolean, originalWidth: number,
 *   originalHeight: number, aliasOf: string, thumbnail?: string}} Sprite
 */

/**
 * @typedef {object} View
 * @property {number} revision
 * @property {string} preset
 * @property {boolean} changed
 * @property {Record<string, string | number | boolean>} options
 * @property {{width: number, height: number, fill: number}[]} pages
 * @property {Sprite[]} sprites
 * @property {boolean} manual
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} unsaved
 */

/**
 * @typedef {{op: string, sprite?: number, other?: number, name?: string, page?: number, x?: number | string,
 *   y?: number | string, index?: number, options?: View["options"]}} Request
 */
/** @typedef {{name: string, file: File, inFolder: boolean}} Source */
/** @typedef {{sprite?: string, option?: string, reason: string}} Refusal */
/** @typedef {{file: string, reason: string}} Skipped */
/** @typedef {{name: string, bytes: Uint8ClampedArray<ArrayBuffer>}} Download */
/** @typedef {{view?: View, refusal?: Refusal, notice?: string, skipped?: Skipped[], files?: Download[], picture?: ImageData}} Reply */

export {};
