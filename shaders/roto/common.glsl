// What roto's passes share. Label 0 is the background, and object i has label i + 1.

const int MAX_OBJECTS = 8;
