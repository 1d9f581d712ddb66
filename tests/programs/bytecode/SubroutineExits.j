; only: frameless
; Subroutines that are left by a jump, by an exception, or by the return address of an outer one.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    invokestatic SubroutineExits/byJump()V
    invokestatic SubroutineExits/byException()V
    invokestatic SubroutineExits/twoLevels()V
    invokestatic SubroutineExits/neverReturns()V
    return
.end method

.method static byJump()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 2
    iconst_0
    istore_0
Loop:
    jsr Sub
    iload_0
    i2l
    invokestatic probe/Program/log(J)V
    return
Sub:
    astore_1
    iinc 0 1
    iload_0
    invokestatic probe/Program/p(I)I
    iconst_3
    if_icmplt Loop
    ret 1
.end method

.method static byException()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 2
    iconst_4
    istore_0
Try:
    jsr Sub
    return
Sub:
    astore_1
    iinc 0 1
    ldc "thrown"
    invokestatic probe/Program/fail(Ljava/lang/String;)I
    pop
    ret 1
Handler:
    invokestatic probe/Program/p()V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    iload_0
    i2l
    invokestatic probe/Program/log(J)V
    return
    .catch all from Try to Handler using Handler
.end method

.method static twoLevels()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 2
    jsr Outer
    ldc "first"
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    jsr Outer
    ldc "second"
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
Outer:
    astore_0
    jsr Inner
    ldc "skipped"
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    ret 0
Inner:
    astore_1
    invokestatic probe/Program/p()V
    ret 0
.end method

.method static neverReturns()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 0
    jsr Sub
Sub:
    pop
    iconst_1
    invokestatic probe/Program/p(I)I
    i2l
    invokestatic probe/Program/log(J)V
    return
.end method
