package dev.successor.provider.visionjson;

/** The ways in which one model and server differ from the next. */
record Dialect(CoordinateSpace coordinates, ResponseFormat format, TokenCapField capField) {}
