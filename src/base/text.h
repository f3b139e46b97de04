/* text.h: makes text safe to put on one line of a log. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

static inline void text_hide_controls(char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7f')
            *text = '?';
}

#endif
