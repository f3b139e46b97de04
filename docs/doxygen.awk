# Shows the headers' plain comments to Doxygen as they are meant, without a change in the count of lines.

# The comment that opens a header describes the file.
NR == 1 { sub(/^\/\* [a-z0-9_]+\.h: /, "/** @file " FILENAME " @brief ") }

# Ownership, thread and errors each start a line, and so does each entry of a list under them.
/^ \* (Ownership|Thread|Returns):/ { sub(/[A-Za-z]+:/, "<br>**&**") }
/^ \*   +WEIR_E/ { sub(/ +WEIR_E/, " <br>WEIR_E") }

{ print }
