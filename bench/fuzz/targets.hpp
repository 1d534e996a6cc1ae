#pragma once

// Each gives an input to a reader, and takes what it reads a little further. Only an InputError may come out.

#include <string>
#include <vector>

namespace crossway::fuzz {

/// An input is one or more parts, with a line of "%%" between them.
using Parts = std::vector<std::string>;

void try_scenario(const Parts& parts);
/// A network, its routes, and further elements of the configuration.
void try_sumo(const Parts& parts);
void try_osm(const Parts& parts);
/// A table; or a workbook's sheet, texts and styles, which are zipped here since a mutation would break the checksums.
void try_counts(const Parts& parts);
void try_utdf(const Parts& parts);
/// The events, and the detectors.
void try_event_log(const Parts& parts);
/// The file's name, further keys of [terrain], and the file. A GPX track or a glTF model may stand in its place.
void try_heightmap(const Parts& parts);
/// The name of a stored scenario, and a recording or a snapshot, whose checksum is put right here.
void try_snapshot(const Parts& parts);
/// Messages of feeds, of a viewer or of the editor.
void try_messages(const Parts& parts);

}  // namespace crossway::fuzz
