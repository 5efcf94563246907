// The shapes of the engine's answers, and of the page's state. Only the type checker reads this file.

/**
 * @typedef {object} Sheet A position and a logic.
 * @property {string} address
 * @property {string} candidates 729 characters, a dot for each that is gone.
 * @property {Rules} rules
 * @property {number[]} filled
 * @property {Game} game
 * @property {string[]} notes What a text that was just opened says beside the sheet.
 * @property {number[]} clashes Cells whose digit breaks a rule, or that have no candidate.
 * @property {string} title
 * @property {string} author
 * @property {string} source
 * @property {string} truths
 * @property {string | null} links Null if they are worked out.
 * @property {string} expect
 * @property {string[]} sets
 * @property {Virtual[]} virtuals
 * @property {Verdict | null} verdict Null in Play, or if it is slow. It must then be asked for.
 * @property {string | null} picture The sets alone, while there is no verdict.
 */

/**
 * @typedef {object} Game A sheet as Play shows it.
 * @property {number[]} digits By cell, with 0 for an empty one.
 * @property {number[]} givens
 * @property {number[]} notes The pencilmarks that are shown.
 * @property {boolean} shows_all
 * @property {boolean} is_solved
 * @property {string[]} rules A variant's rules, as sentences.
 * @property {string | null} picture Null in Analyse.
 */

/**
 * @typedef {object} Rules
 * @property {string} text Empty for the classic rules.
 * @property {number} rim How far the picture reaches past the usual board.
 * @property {[string, boolean][]} switches
 * @property {(number | null)[]} regions By cell.
 * @property {Rule[]} items
 */

/** @typedef {{name: string, text: string, rule: string, value: string, cells: number[]}} Rule */
/** @typedef {{rule: string, value: string, cells: number[], replaces: Rule | null}} RuleDraft */
/** @typedef {{name: string, text: string, members: number[], at_most: number | null, reason: string}} Virtual */

/**
 * @typedef {object} Verdict
 * @property {0 | 1 | 2 | null} solutions Null if the time ran out.
 * @property {number} truths
 * @property {number} links
 * @property {number | null} raw_rank
 * @property {string | null} permutations
 * @property {number} eliminations
 * @property {number} placements
 * @property {boolean} holds
 * @property {number[]} triplets
 * @property {string[]} sets
 * @property {string} links_text
 * @property {string} conclusion
 * @property {string} details
 * @property {string} picture
 */

/**
 * @typedef {object} Listed A logic of a search, or a step of a path.
 * @property {string} address
 * @property {string} heading
 * @property {number} size
 * @property {string} truths
 * @property {string} conclusions
 * @property {number[]} eliminated
 */

/** @typedef {{candidate: number, logic: number | null, at_least: number, is_true: boolean}} Target */
/** @typedef {{heading: string, case: [number, number] | null, paragraphs: string[], marks: object}} Step */
/** @typedef {{text: string, picture: string}} Assumed */
/** @typedef {{level: number, paragraphs: string[], cells: number[], digits: number[], picture: string}} HintPage */
/** @typedef {{pages: HintPage[], action?: {label: string, address: string} | null, is_right?: boolean}} Hint */
/** @typedef {{id: string, name: string, grade: string, lesson: string, rules: string | null, is_single: boolean}} Lesson */
/** @typedef {{field: string | null, message: string, span: [number, number] | null}} Fault */

/**
 * @typedef {object} JobEvent One of these keys is present.
 * @property {{id: number, address: string, candidates: string}} [started]
 * @property {{settled: number, targets: number}} [progress]
 * @property {Listed} [found]
 * @property {{logics?: Listed[], listed?: number, steps?: Listed[], targets?: Target[], summary: string}} [done]
 * @property {Fault} [failed]
 */

/**
 * @typedef {object} Example
 * @property {string} name
 * @property {string} topic
 * @property {string | null} title
 * @property {string | null} shows
 * @property {string | null} author
 * @property {boolean} constructed
 */

/**
 * @typedef {object} Start
 * @property {number} side
 * @property {number} pitch
 * @property {[number, number][]} centres
 * @property {[string, string][]} light_legend
 * @property {[string, string][]} dark_legend
 * @property {Example[]} examples
 * @property {Lesson[]} lessons
 * @property {[string, string][]} variants Each with its name.
 * @property {string[][]} rule_kinds
 * @property {string} style
 * @property {number} request_limit In bytes.
 */

/** @typedef {{kind: string} & Record<string, unknown>} Ask An edit. */
/** @typedef {{number?: string, remark?: string}} Label What a list adds to a row. */
/** @typedef {"search" | "path"} JobName */
/** @typedef {"play" | "analyse"} Mode */
/** @typedef {"truths" | "links" | "expect" | "title" | "author" | "source"} FieldName */

/**
 * @typedef {object} Draft What was typed in one of the logic's fields.
 * @property {string} text
 * @property {boolean} [isUnsent]
 * @property {string} [fault]
 * @property {string | null} [applied] What the sheet made of it.
 */

/**
 * @typedef {object} VirtualDraft The form for a virtual set.
 * @property {string} members
 * @property {string} because
 * @property {string} grounds
 * @property {string} at_most
 * @property {string | null} replaces The key of the set that is being changed.
 */

/**
 * @typedef {object} Entry A step of Undo.
 * @property {string} address
 * @property {string[]} notes
 * @property {string} puzzle The candidates and rules with which its puzzle was opened.
 * @property {{job: JobName, address: string} | null} trial Set if it is a job's sheet, and not the user's own.
 * @property {string} game The id under which the browser keeps it.
 * @property {string | null} drill If it is a drill, the id of its technique. A drill is not kept.
 * @property {number} cursor Where Undo and Redo put the cursor.
 * @property {Partial<Record<FieldName, Draft>>} fields
 * @property {VirtualDraft} virtual
 */

/**
 * @typedef {object} Job A search or a path.
 * @property {string} puzzle
 * @property {string} address The sheet that it was asked for.
 * @property {string} candidates Of the position that it started from.
 * @property {number | null} id Null once it has ended.
 * @property {boolean} isStopping
 * @property {{settled: number, targets: number} | null} progress
 * @property {Listed[]} logics
 * @property {Listed[]} repeats Logics that only a click on their target shows.
 * @property {Target[] | null} targets
 * @property {string} summary
 * @property {string | null} last The address of the row that was shown last.
 */

/**
 * @typedef {object} View What has been asked about the sheet on show.
 * @property {(Hint & {answer: string | null, at: number}) | null} hint With the drill's answer that it is about, and
 *   the index of the page on show.
 * @property {boolean} isThinking Whether a hint is overdue.
 * @property {{steps: Step[], lack: string} | null} explanation With what to say if it has no steps.
 * @property {number} step
 * @property {Record<number, number>} assumed For a triplet, 1 if it is occupied and 2 if it is not.
 * @property {{picture: string, step?: Step, text?: string} | null} passage A step, or what an assumption leaves.
 * @property {{text: string, note: string, isCopied: boolean, isLink: boolean} | null} shared
 */

/**
 * @typedef {object} State
 * @property {Start} start
 * @property {Entry[]} trail
 * @property {number} at The index of the entry on show.
 * @property {Sheet} sheet
 * @property {Verdict | null} verdict
 * @property {boolean} isWaiting Whether the verdict is overdue.
 * @property {View} view
 * @property {Record<JobName, Job | null>} jobs
 * @property {Mode} mode
 * @property {string} tab
 * @property {string} tool
 * @property {string} kind The kind of set that the Truth and Link tools choose.
 * @property {RuleDraft} draft The form of the Rules panel.
 * @property {string} manner The route that explains.
 * @property {boolean} marksAllFalse
 * @property {number} cursor
 * @property {number} digit The one that Play highlights, or 0.
 * @property {number[]} picked The candidates of the virtual set that is being made.
 * @property {Record<string, string>} known By game: its address when this tab last read or wrote it.
 * @property {boolean} isKept Whether the browser has stored the sheet.
 * @property {string} offline What to say of use with no network.
 * @property {number | null} hover
 * @property {boolean} isDark
 */

/**
 * @typedef {object} Kept A game or a logic, as the browser stores it. `docs/reference/stored-data.md` has this format.
 * @property {number} version
 * @property {string} address
 * @property {string} time
 * @property {Mode} mode
 * @property {boolean} typing
 * @property {string} title
 * @property {string} summary
 */

export {};
