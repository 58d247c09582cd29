export type TextRepairCode = "fence";
