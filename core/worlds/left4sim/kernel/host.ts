/** The one function that the kernel imports. */
export declare function report(what: i32, survivor: i32, cell: i32, hit: bool): void;
