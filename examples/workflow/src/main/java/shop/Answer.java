package shop;

/** What the manager said about an order by its deadline. */
enum Answer { YES, NO, NONE }
