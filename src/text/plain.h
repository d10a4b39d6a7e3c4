// A short cut past HarfBuzz for text in one alphabet: Latin up to U+017F, Greek or Cyrillic.
//
// Such text is usually one glyph to a character, each moved on by an advance that depends only on the next character.
// A table of those advances, learnt from HarfBuzz a pair at a time, gives exactly its result in a tenth of the time.
// Where a font's ligature or contextual rules mention both of two neighbours, the stretch that they lie in is shaped by
// HarfBuzz once, with a character on each side, and remembered. Text that needs more than that is not plain.
#ifndef LIMN_TEXT_PLAIN_H
#define LIMN_TEXT_PLAIN_H

#include "text/shape.h"

enum { LIMN_PLAIN_FIRST = ' ' };

// The alphabet that holds the lowest and the highest of a paragraph's codes beyond ASCII, or LIMN_ALPHABET_COUNT.
uint8_t limn_find_alphabet(uint32_t lowest, uint32_t highest);

// Shapes a left-to-right paragraph of such characters with `face`, if it is plain. The caller has made room for a glyph
// to a character.
bool limn_shape_plain(limn_paragraph *paragraph, limn_face *face, float size, bool ligatures);

#endif
