export const SOURCE = "Boot Hill, 3rd edition (TSR, 1990)";
