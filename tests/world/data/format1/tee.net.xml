<?xml version="1.0" encoding="UTF-8"?>
<!-- A signalled T: a road from west to east and back, a side road to the south, and a railway apart from both. -->
<net version="1.9">
  <edge id=":C_0" function="internal"><lane id=":C_0_0" index="0" speed="13" length="20" shape="1110,2001.6 1090,2001.6"/></edge>
  <edge id=":C_1" function="internal"><lane id=":C_1_0" index="0" speed="8" length="9" shape="1110,2001.6 1101,2000.5"/></edge>
  <edge id=":C_4" function="internal"><lane id=":C_4_0" index="0" speed="7" length="11" shape="1101,2000.5 1098.4,1990"/></edge>
  <edge id=":C_2" function="internal"><lane id=":C_2_0" index="0" speed="6" length="13" shape="1090,1998.4 1096,1996 1098.4,1990"/></edge>
  <edge id=":C_3" function="internal"><lane id=":C_3_0" index="0" speed="13" length="20" shape="1090,1998.4 1110,1998.4"/></edge>
  <edge id=":C_c0" function="crossing"><lane id=":C_c0_0" index="0" allow="pedestrian" speed="1" length="3.2" width="3" shape="1096.8,1992 1100,1992"/></edge>
  <edge id=":C_w0" function="walkingarea"><lane id=":C_w0_0" index="0" allow="pedestrian" speed="1" length="2" shape="1090,1995 1096,1992"/></edge>

  <edge id="WC" from="W" to="C" priority="2">
    <lane id="WC_0" index="0" allow="pedestrian" speed="13" length="100" width="2" shape="1000,1995.8 1090,1995.8"/>
    <lane id="WC_1" index="1" disallow="pedestrian truck" speed="13" length="100" shape="1000,1998.4 1090,1998.4"/>
  </edge>
  <edge id="CE" from="C" to="E" priority="2"><lane id="CE_0" index="0" speed="13" length="90" shape="1110,1998.4 1200,1998.4"/></edge>
  <edge id="EC" from="E" to="C" priority="2"><lane id="EC_0" index="0" speed="13" length="90" shape="1200,2001.6 1110,2001.6"/></edge>
  <edge id="CW" from="C" to="W" priority="2"><lane id="CW_0" index="0" speed="13" length="90" shape="1090,2001.6 1000,2001.6"/></edge>
  <edge id="CS" from="C" to="S" priority="1"><lane id="CS_0" index="0" speed="8" length="90" shape="1098.4,1990 1098.4,1900,2"/></edge>
  <edge id="track" from="R1" to="R2"><lane id="track_0" index="0" allow="rail" speed="30" length="200" shape="1000,2100 1200,2100"/></edge>

  <tlLogic id="light" type="static" programID="0" offset="10">
    <phase duration="30" minDur="5" maxDur="50" state="GgGGr"/>
    <phase duration="3" state="yyyyr"/>
    <phase duration="7" state="rrsrG"/>
  </tlLogic>

  <junction id="C" type="traffic_light" x="1100" y="2000" incLanes="EC_0 WC_0 WC_1 :C_w0_0" shape="1090,2003.2 1110,2003.2 1110,1996.8 1100,1990 1090,1995">
    <request index="0" response="00000" cont="0"/>
    <request index="1" response="10100" cont="1"/>
    <request index="2" response="10000" cont="0"/>
    <request index="3" response="00000" cont="0"/>
    <request index="4" response="00000" cont="0"/>
  </junction>
  <junction id="W" type="dead_end" x="1000" y="2000" incLanes="CW_0"/>
  <junction id="E" type="dead_end" x="1200" y="2000" incLanes="CE_0"/>
  <junction id="S" type="dead_end" x="1100" y="1900" z="2" incLanes="CS_0"/>
  <junction id="R1" type="dead_end" x="1000" y="2100" incLanes=""/>
  <junction id="R2" type="dead_end" x="1200" y="2100" incLanes="track_0"/>
  <junction id=":C_4_0" type="internal" x="1101" y="2000.5" incLanes=":C_1_0 WC_1" intLanes=":C_2_0 :C_3_0"/>

  <connection from="WC" to=":C_w0" fromLane="0" toLane="0" dir="s" state="M"/>
  <connection from="WC" to="CS" fromLane="1" toLane="0" via=":C_2_0" tl="light" linkIndex="2" dir="r" state="O"/>
  <connection from="WC" to="CE" fromLane="1" toLane="0" via=":C_3_0" tl="light" linkIndex="3" dir="s" state="O"/>
  <connection from="EC" to="CW" fromLane="0" toLane="0" via=":C_0_0" tl="light" linkIndex="0" dir="s" state="O"/>
  <connection from="EC" to="CS" fromLane="0" toLane="0" via=":C_1_0" tl="light" linkIndex="1" dir="l" state="o"/>
  <connection from=":C_0" to="CW" fromLane="0" toLane="0" dir="s" state="M"/>
  <connection from=":C_1" to="CS" fromLane="0" toLane="0" via=":C_4_0" dir="l" state="m"/>
  <connection from=":C_4" to="CS" fromLane="0" toLane="0" dir="l" state="M"/>
  <connection from=":C_2" to="CS" fromLane="0" toLane="0" dir="r" state="M"/>
  <connection from=":C_3" to="CE" fromLane="0" toLane="0" dir="s" state="M"/>
  <connection from=":C_w0" to=":C_c0" fromLane="0" toLane="0" tl="light" linkIndex="4" dir="s" state="M"/>
</net>
